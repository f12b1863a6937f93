# Builds and tests the package of each platform. For a tag, it then publishes them all.
name: release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST_VERSION: 1.95.0

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm }
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-x64-musl, runner: ubuntu-24.04 }
          - { platform: win32-arm64, runner: windows-11-arm }
          - { platform: win32-x64, runner: windows-2025 }
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Install micromamba, which fetches glibc 2.28
        if: runner.os == 'Linux' && !endsWith(matrix.platform, 'musl')
        uses: mamba-org/setup-micromamba@v2
      - name: Test, build and install
        if: ${{ !endsWith(matrix.platform, 'musl') }}
        run: |
          rustup default "$RUST_VERSION"
          cargo xtask test
          cargo xtask e2e platforms
      - name: Test, build and install on Alpine
        if: endsWith(matrix.platform, 'musl')
        run: |
          docker run --rm --volume "$PWD:/ngcast" --workdir /ngcast --env RUST_VERSION \
            --env RUSTFLAGS=-Ctarget-feature=-crt-static node:24-alpine sh -exc '
              apk add build-base rustup
              rustup-init -y --profile minimal --default-toolchain "$RUST_VERSION"
              . ~/.cargo/env
              cargo xtask test
              cargo xtask e2e platforms'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/dist/registry/*.tgz
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Publish the platforms, and then the package that needs them
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NODE_AUTH_TOKEN"
          version=${GITHUB_REF_NAME#v}
          for platform in *; do
            npm publish --access public "./$platform/ngcast-$platform-$version.tgz"
          done
          npm publish "./linux-x64/ngcast-$version.tgz"
