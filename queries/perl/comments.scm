[(comment) (pod)] @comment

(string_content (comment)) @suspect
(heredoc_content (comment)) @suspect
(regexp_content (comment)) @suspect
