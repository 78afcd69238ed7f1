(comment) @comment

; The grammar opens a comment at `#\` in a heredoc, and accepts a heredoc that never ends.
(heredoc_body (comment) @suspect)
(heredoc_body (heredoc_end) @suspect (#eq? @suspect ""))

; After a local variable these are operators, which the grammar cannot know.
(call
  !receiver
  arguments: (argument_list . [(regex) (string) (character)] @suspect)
  (#match? @suspect "^[/%?](?:[^#]*#(?!\\{)|[^\\n]*\\n)"))
