(block_comment) @comment

; The grammar also calls `#;` and the form after it a comment.
((comment) @comment (#match? @comment "^;"))
