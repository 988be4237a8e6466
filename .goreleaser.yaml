# See docs/install.md.
version: 2
project_name: queens

before:
  hooks:
    - go run ./release/extras build
    - go run ./release/site build/site

builds:
  - main: ./cmd/queens
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # Go stamps the version from the tag or the commit: --version and ledgers both read it there.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/*
      - { src: build/THIRD-PARTY-LICENCES.txt, strip_parent: true }
      - { src: release/slurm/queens-slurm, strip_parent: true }
      - { src: build/completions/*, dst: completions }
      - { src: build/man/*, dst: man }
      - { src: build/site, dst: site }

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true
