- id: commentree-verify
  name: commentree verify
  description: Prove that the staged change touches only unprotected comments and layout.
  entry: commentree verify --staged
  language: python
  pass_filenames: false
  always_run: true
- id: commentree-audit
  name: commentree audit
  description: Name the comments that this change has made doubtful, anywhere in the tree.
  entry: commentree audit --since HEAD
  language: python
  pass_filenames: false
  always_run: true
