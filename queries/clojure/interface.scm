(list_lit . (sym_lit) @_form . (sym_lit name: (_) @documented) . (str_lit) . (_)
  (#match? @_form "^def"))
(sym_lit (meta_lit) @_meta name: (_) @hidden (#match? @_meta ":(private|no-doc)\\b"))
