version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - intrange
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    # Imports point one way: see docs/architecture.md.
    depguard:
      rules:
        # HTTP and its guards.
        web:
          list-mode: lax
          files: ["**/internal/web/*.go", "!$test"]
          allow:
            - example.com/queens/internal/page
            - example.com/queens/internal/judge
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # What the views ask. It also compiles to WebAssembly.
        page:
          list-mode: lax
          files: ["**/internal/page/**", "!$test"]
          deny:
            - { pkg: net/http, desc: HTTP belongs in internal/web }
            - { pkg: example.com/queens/internal/web, desc: it is a layer above }
            - { pkg: example.com/queens/internal/cli, desc: it is a layer above }
        # The judge is a caller of the library.
        judge:
          list-mode: lax
          files: ["**/internal/judge/**", "!$test"]
          allow:
            - example.com/queens$
            - example.com/queens/notation$
            - example.com/queens/internal/judge
            - example.com/queens/internal/check$
            - example.com/queens/internal/text/
            - example.com/queens/board$
            - example.com/queens/internal/geometry$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # Reading and writing boards.
        notation:
          list-mode: lax
          files: ["${base-path}/notation/*.go", "!$test"]
          allow:
            - example.com/queens$
            - example.com/queens/internal/text/
            - example.com/queens/internal/chess$
            - example.com/queens/board$
            - example.com/queens/internal/geometry$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # The jobs.
        queens:
          list-mode: lax
          files: ["${base-path}/*.go", "!$test"]
          allow:
            - example.com/queens/internal/engine
            - example.com/queens/internal/longcount$
            - example.com/queens/internal/longcount/ledger$
            - example.com/queens/internal/check$
            - example.com/queens/board$
            - example.com/queens/internal/geometry$
            - example.com/queens/internal/text/words$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # Ledgers, estimates and clusters.
        longcount:
          list-mode: lax
          files: ["**/internal/longcount/**", "!$test"]
          allow:
            - example.com/queens/internal/longcount
            - example.com/queens/internal/engine
            - example.com/queens/internal/atomicfile$
            - example.com/queens/internal/check$
            - example.com/queens/board$
            - example.com/queens/internal/geometry$
            - example.com/queens/internal/text/words$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # The choice of an engine, which has the checker pass its answer.
        engine:
          list-mode: lax
          files: ["**/internal/engine/*.go", "!$test"]
          allow:
            - example.com/queens/internal/engine/
            - example.com/queens/internal/check$
            - example.com/queens/board$
            - example.com/queens/internal/geometry$
            - example.com/queens/internal/text/words$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # Engines use each other, but not the checker.
        engines:
          list-mode: lax
          files: ["**/internal/engine/*/*.go", "!$test"]
          allow:
            - example.com/queens/internal/engine/
            - example.com/queens/board$
            - example.com/queens/internal/geometry$
            - example.com/queens/internal/text/words$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
            - { pkg: flag, desc: engines know nothing of the outside }
            - { pkg: net, desc: engines know nothing of the outside }
        # Text in and out.
        text:
          list-mode: lax
          files: ["**/internal/text/**", "!$test"]
          allow:
            - example.com/queens/internal/text/
            - example.com/queens/internal/chess$
            - example.com/queens/internal/check$
            - example.com/queens/board$
            - example.com/queens/internal/geometry$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # The checker, which so shares no code with any engine, and the shared types.
        base:
          list-mode: lax
          files: ["**/internal/{check,geometry,atomicfile}/*.go", "${base-path}/board/*.go", "!$test"]
          allow:
            - example.com/queens/board$
            - example.com/queens/internal/chess$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # Each large dependency has one home.
        cobra:
          list-mode: lax
          files: ["!**/internal/cli/*.go", "!${base-path}/release/**"]
          deny:
            - { pkg: github.com/spf13, desc: flags belong in internal/cli }
        nats:
          list-mode: lax
          files: ["!**/internal/longcount/cluster/*.go"]
          deny:
            - { pkg: github.com/nats-io, desc: NATS belongs in internal/longcount/cluster }
        purego:
          list-mode: lax
          files: ["!${base-path}/gpu/*.go"]
          deny:
            - { pkg: github.com/ebitengine/purego, desc: only package gpu may link a program dynamically }
        testenv:
          list-mode: lax
          files: ["!$test"]
          deny:
            - { pkg: example.com/queens/internal/testenv, desc: it is for tests }
    errcheck:
      exclude-functions:
        # Notes on standard error have nowhere to report a failure.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # With avo's names imported by a dot, a generator reads like the assembly that it writes.
      - path: ^asm/
        text: dot.imports

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
