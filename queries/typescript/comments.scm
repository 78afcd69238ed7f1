(comment) @comment

(html_comment) @suspect
(string (comment)) @suspect
(template_literal_type (comment)) @suspect
