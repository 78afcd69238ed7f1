[(line_comment) (block_comment)] @comment

; The grammar takes a comment after `$(…)` for the separator.
[(token_repetition) (token_repetition_pattern)] @suspect

; It takes `#! [attribute]` for a shebang.
(shebang) @suspect
