- id: commentree-check
  name: commentree check
  description: Report the comments that this change added, reworded, made false or dropped.
  entry: commentree check --pre-commit
  language: python
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  # A commit that only deletes files can make comments false, and pre-commit passes no such file.
  always_run: true
  require_serial: true
  # pre-commit hides the output of a hook that passes, and warnings pass.
  verbose: true
- id: commentree-verify
  name: commentree verify
  description: Prove that the change touches only unprotected comments and layout.
  entry: commentree verify --staged --pre-commit
  language: python
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  always_run: true
