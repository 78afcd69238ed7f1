(comment) @comment

; The grammar sees these in the middle of a line too, as in `while (n-->0)`.
(html_comment) @comment @suspect

; It also finds comments in text, and they may swallow code.
(string (comment)) @suspect
(jsx_element (comment)) @suspect
