[(line_comment) (bracket_comment)] @comment
