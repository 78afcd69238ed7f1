- id: commentree-verify
  name: commentree verify
  description: Prove that the staged change touches only unprotected comments and layout.
  entry: commentree verify --staged
  language: python
  pass_filenames: false
  always_run: true
