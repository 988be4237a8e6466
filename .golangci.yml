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
    # Imports point one way. A package may import only those of ours that its layer allows.
    depguard:
      rules:
        # The page's server. The other front end, cli, may import anything.
        web:
          list-mode: lax
          files: ["**/internal/web/*.go", "!$test"]
          allow:
            - example.com/queens$
            - example.com/queens/notation$
            - example.com/queens/internal/judge$
            - example.com/queens/internal/backtrack$
            - example.com/queens/internal/board$
            - example.com/queens/internal/words$
            - example.com/queens/internal/check$
            - example.com/queens/internal/draw$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # Services.
        judge:
          list-mode: lax
          files: ["**/internal/judge/*.go", "!$test"]
          allow:
            - example.com/queens$
            - example.com/queens/notation$
            - example.com/queens/internal/judge/contain$
            - example.com/queens/internal/board$
            - example.com/queens/internal/words$
            - example.com/queens/internal/check$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # They call the colour join directly, so that units stay unexported.
        long-counts:
          list-mode: lax
          files: ["**/internal/{cluster,ledger}/*.go", "!$test"]
          allow:
            - example.com/queens/internal/ledger$
            - example.com/queens/internal/atomicfile$
            - example.com/queens/internal/board$
            - example.com/queens/internal/words$
            - example.com/queens/internal/colour$
            - example.com/queens/internal/kernel$
            - example.com/queens/internal/units$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # The public API.
        notation:
          list-mode: lax
          files: ["${base-path}/notation/*.go", "!$test"]
          allow:
            - example.com/queens$
            - example.com/queens/internal/board$
            - example.com/queens/internal/words$
            - example.com/queens/internal/cnf$
            - example.com/queens/internal/draw$
            - example.com/queens/internal/reading$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # It joins the engines to the checker.
        queens:
          list-mode: lax
          files: ["${base-path}/*.go", "!$test"]
          allow:
            - example.com/queens/internal/backtrack$
            - example.com/queens/internal/colour$
            - example.com/queens/internal/complete$
            - example.com/queens/internal/construct$
            - example.com/queens/internal/counting$
            - example.com/queens/internal/remainder$
            - example.com/queens/internal/board$
            - example.com/queens/internal/words$
            - example.com/queens/internal/check$
            - example.com/queens/internal/kernel$
            - example.com/queens/internal/units$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # Engines use each other, but not the checker.
        engines:
          list-mode: lax
          files: ["**/internal/{backtrack,colour,complete,construct,counting,remainder}/*.go", "!$test"]
          allow:
            - example.com/queens/internal/backtrack$
            - example.com/queens/internal/colour$
            - example.com/queens/internal/complete$
            - example.com/queens/internal/construct$
            - example.com/queens/internal/remainder$
            - example.com/queens/internal/board$
            - example.com/queens/internal/words$
            - example.com/queens/internal/kernel$
            - example.com/queens/internal/units$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
            - { pkg: flag, desc: engines know nothing of the outside }
            - { pkg: net, desc: engines know nothing of the outside }
            - { pkg: os, desc: engines know nothing of the outside }
        # Text in and out.
        text:
          list-mode: lax
          files: ["**/internal/{cnf,draw,reading}/*.go", "!$test"]
          allow:
            - example.com/queens/internal/board$
            - example.com/queens/internal/words$
            - example.com/queens/internal/check$
          deny:
            - { pkg: example.com/queens, desc: it is not in a layer below }
        # The checker, which so shares no code with any solver, and every package that is not placed above.
        base:
          list-mode: lax
          files: ["**/internal/**/*.go", "!**/internal/{cli,web,judge,cluster,ledger,cnf,draw,reading}/*.go", "!**/internal/{backtrack,colour,complete,construct,counting,remainder}/*.go", "!$test"]
          allow:
            - example.com/queens/internal/board$
            - example.com/queens/internal/words$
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
          files: ["!**/internal/cluster/*.go"]
          deny:
            - { pkg: github.com/nats-io, desc: NATS belongs in internal/cluster }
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
