(comment) @comment

(module) @docstring.first
(function_definition body: (block) @docstring.first)
