[(comment) (document_comment)] @comment
