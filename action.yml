name: commentree
description: Check what a pull request did to comments, and gate its consolidation passes. Check out with fetch-depth 0 first.
branding:
  icon: check-circle
  color: green

inputs:
  base:
    description: The revision that the pull request targets.
    # The event's base.sha can lag behind the branch, and would bring in other people's commits.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.merge_group.base_sha }}
  strict:
    description: Whether advisories fail, apart from those that only name a missing control.
    default: "false"
  check:
    description: Which findings of the check fail the job (errors, warnings or none), or skip.
    default: none
  ask:
    description: A shell command, such as a model's, for `check --ask`. Code goes to that command.
    default: ""
  cache:
    description: Whether to keep the check's cache between runs. The gate never reads it.
    default: "true"
  working-directory:
    description: A folder in the repository to gate.
    default: .
  python-version:
    description: The Python that runs commentree, 3.11 or later.
    default: "3.12"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    # -I keeps the pull request's files, such as a venv.py or a pip.py, off the import path.
    - name: Install commentree
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/commentree"
        "$RUNNER_TEMP/commentree/bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
    - id: restore
      if: inputs.cache == 'true' && inputs.check != 'skip' && inputs.base != ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/commentree-cache
        # A saved cache cannot be changed, so each run saves its own and starts from the latest.
        key: commentree-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: commentree-${{ runner.os }}-
    - name: Check
      if: inputs.check != 'skip' && inputs.base != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        CHECK: ${{ inputs.check }}
        COMMENTREE_CACHE_DIR: ${{ runner.temp }}/commentree-cache
        COMMENTREE_CACHE_MIB: "128"
        ASK: ${{ inputs.ask }}
        PROPOSED: ${{ github.event.pull_request.head.sha }}
      run: |
        flags=(--since="$BASE")
        case "$CHECK" in
          errors | none) ;;
          warnings) flags+=(--strict) ;;
          *) echo "::error::Set the input 'check' to errors, warnings, none or skip."; exit 1 ;;
        esac
        if [ -n "$ASK" ]; then flags+=(--ask="$ASK"); fi
        # The usual checkout is a trial merge, but GitHub puts annotations on the head's lines.
        if [ -n "$PROPOSED" ] && [ "$(git rev-parse --quiet --verify HEAD^2)" = "$PROPOSED" ]; then
          flags+=(--rev="$PROPOSED")
        fi
        program="$RUNNER_TEMP/commentree/bin/commentree"
        said="$RUNNER_TEMP/commentree-said"
        summary=$("$program" check "${flags[@]}" --format=markdown . 2>"$said") || true
        # A fault leaves no summary, and fails the job even where findings do not.
        if [ -z "$summary" ]; then cat "$said" >&2; exit 1; fi
        printf '%s\n' "$summary" >>"$GITHUB_STEP_SUMMARY"
        # The verdicts for `ask` now come from the cache.
        "$program" check "${flags[@]}" --format=github . || [ "$CHECK" = none ]
    # Unlike actions/cache, this saves also after a check that failed.
    - if: ${{ !cancelled() && steps.restore.outputs.cache-primary-key }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/commentree-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}
    - name: Gate
      if: ${{ !cancelled() }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
      run: |
        if [ -z "$BASE" ]; then
          echo "::error::This is no pull request, so set the input 'base'."
          exit 1
        fi
        flags=(--base="$BASE" --head=HEAD --format=github)
        if [ "$STRICT" = true ]; then flags+=(--strict); fi
        "$RUNNER_TEMP/commentree/bin/commentree" gate "${flags[@]}"
