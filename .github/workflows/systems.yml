# Installs and plays on each system. The browsers' tests need Linux: they are in check.py.
name: Systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: The table opens in a fresh clone
        run: |
          python play.py serve --no-browser &
          curl --fail --retry 30 --retry-delay 2 --retry-all-errors http://127.0.0.1:8383/healthz
      - name: A whole game in the terminal
        run: python -c "print('1\n' * 500)" | python play.py play --players 2 --seed 1
      - run: python play.py simulate --games 10000 --jobs 2 --report report.html
      - run: python play.py print
      - run: python check.py --quick
      - name: The tests that need no browser, terminal or signal
        run: |
          PATH="$PWD/.venv-check/bin:$PWD/.venv-check/Scripts:$PATH"
          pytest -q tests/{engine,bots,coach,match,server,text,art,printing} tests/test_*.py
