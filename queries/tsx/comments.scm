; extends
(jsx_element (comment)) @suspect
