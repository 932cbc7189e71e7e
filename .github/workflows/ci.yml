name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    name: Build and test on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-26]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo test --locked
      - run: cargo xtask dist

  everything:
    name: Every check
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: cargo xtask test
      - run: cargo xtask cross-test

  package:
    name: Package for every platform
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - uses: mamba-org/setup-micromamba@v3
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
      - run: cargo xtask dist --all
      - run: git -C target/dist/tilemarch-upm.git bundle create ../upm.bundle upm
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: |
            target/dist/*gz
            target/dist/upm.bundle

  packaged:
    name: Run the packaged libraries on ${{ matrix.os }}
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-26]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - run: mkdir sdk && tar -xzf tilemarch-sdk-*.tar.gz -C sdk --strip-components 1
      - run: cmake -S tests/consumers/determinism -B build -DCMAKE_PREFIX_PATH="$GITHUB_WORKSPACE/sdk"
      - run: cmake --build build --config Release --target check

  release:
    name: Publish the release
    if: github.ref_type == 'tag'
    needs: [native, everything, packaged]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - name: Check that the tag names the packaged version
        run: test -f "tilemarch-sdk-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Attach the archives
        run: gh release create "$GITHUB_REF_NAME" ./*.tgz ./*.tar.gz --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      # Unity's lock files name commits, so the branch grows and is never rewritten.
      - name: Update the upm branch
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git fetch upm.bundle upm
          parent=$(git rev-parse --quiet --verify origin/upm || true)
          commit=$(git commit-tree ${parent:+-p "$parent"} -m "Release $GITHUB_REF_NAME" "FETCH_HEAD^{tree}")
          git push origin "$commit:refs/heads/upm" "$commit:refs/tags/upm/$GITHUB_REF_NAME"
