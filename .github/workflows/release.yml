name: Release

# A tag such as v0.2.0 makes a draft release. A run by hand only builds.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    # The sandbox and Slurm need namespaces and root.
    container:
      image: rust:1.95-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          apt-get update -q
          apt-get install -qy python3-venv
          rustup component add clippy rustfmt
          .ci/full

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs a C library as new as the one that it was built with, and this container has glibc 2.28.
          - os: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"
      - name: Add Python and rustup to the container's path
        if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp311-cp311/bin >> "$GITHUB_PATH"
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
      - name: Build the archive and play a match with it
        run: .ci/archive
      - name: Build the wheel and play a match with it
        run: |
          python -m pip install maturin==1.17.0
          maturin build --release --out dist
          python -m pip install dist/*.whl
          cd "$RUNNER_TEMP"
          python -m rectangles play mondrian diamond --seed 1
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
