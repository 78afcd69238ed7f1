[(comment) (block_comment) (documentation_comment) (block_documentation_comment)] @comment
