[(single_line_comment) (multi_line_comment)] @comment
