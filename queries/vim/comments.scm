[(comment) (line_continuation_comment)] @comment
