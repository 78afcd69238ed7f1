import json

from jsonschema import Draft202012Validator

from docs import schema

SOURCE = """\
# The vendor allows five attempts a minute.
ATTEMPTS = 5


def save(user):
    # Save the user
    user.save()
    # return user.save()
    return user
"""
RUNS = """\
audit: audit --lanes all
audit-fix: audit --lanes noise --dry-run
check: check --since HEAD~
check-fix: check --since HEAD~ --dry-run
count: count --documented
diff: diff HEAD~
init: init --pre-commit --dry-run
languages: languages
radius: radius a.py:6
remove: remove a.py:6 --dry-run
reword: reword a.py:6 --text Twice. --dry-run
rules: rules
scan: scan
strip: strip a.py
target-set: target-set --scope a.py
start: start --scope a.py
judge: judge a.py:1 a.py:8 --disposition unverifiable
judge: judge a.py:6 --disposition regenerable --basis signature
show: show
split: split
challenge-export: challenge export
apply: apply --commit
gate: gate
review: review
verify: verify HEAD~
ledger: ledger --next
intake-list: intake list
intake-rule: intake rule a.py:1 --keep
escalate: escalate a.py:1 --kind obsolete-citation --divergence gone
reject: reject a.py:6 --reason wanted
suppress: suppress --all --reason old
skill-install: skill install
"""


def test_what_the_commands_print_fits_the_schema_and_has_no_other_key(repo):
    types = json.loads(schema.of_results())["$defs"]
    for each in types.values():
        if each.get("type") == "object" or "$ref" in each:
            each["unevaluatedProperties"] = False
            each["properties"] |= {"schema": {"const": 1}}
    repo.commit({".consolidation.json": {"intake_path": "intake.md", "REMOVED_LINE_CAP": 9}})
    repo.commit({"a.py": SOURCE})
    for run in RUNS.splitlines():
        name, command = run.split(": ")
        validator = Draft202012Validator({"$defs": types, "$ref": f"#/$defs/{name}"})
        errors = validator.iter_errors(repo.json(*command.split(), status=None))
        assert [error.message for error in errors] == [], command
