[(line_comment) (block_comment)] @comment

(source_file (string_literal) @docstring . (_))
(module_definition (block (string_literal) @docstring . (_)))
(struct_definition (block (string_literal) @docstring . (_)))
