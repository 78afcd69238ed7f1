((modifier) @partial (#eq? @partial "partial"))
((modifier) @hidden (#eq? @hidden "override"))

; The compiler asks for the documentation of what is protected, unless it is also private.
((modifier) @shown (#eq? @shown "protected"))
(declaration_list (_ (modifier) @hidden (#eq? @hidden "private")))
