"""What the releases promised, checked through the command and the public API.

Commit 923b9a4 wrote the files in `released/`, and 94d3d94 those in `released-94d3d94/`. They are
never regenerated or edited: if a test here fails, the code broke a promise. A later release adds a
folder of its own.

Each folder in them is a user's repository: `history.txt` is its `git fast-export` stream, `loose/`
its uncommitted files, and `answers.json` what the release answered to commands run in that order.
"""
