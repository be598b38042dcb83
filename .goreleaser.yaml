# `goreleaser release --snapshot --clean` builds every archive into dist/ and publishes nothing.
version: 2
project_name: loop-lsp

before:
  hooks:
    - go run ./tools/notices -o ThirdPartyNotices.txt -for linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64 ./cmd/loop-lsp

builds:
  - main: ./cmd/loop-lsp
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, ThirdPartyNotices.txt, README.md, docs]

checksum:
  name_template: checksums.txt

# The archives are the release. Where they are published is up to whoever hosts the project.
release:
  disable: true
