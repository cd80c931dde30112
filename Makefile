# Debian packages that basalt needs to build a program.
PACKAGES := clang-19 lld-19 libgmp-dev

SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# For "make dist": amd64 or arm64, and the .deb's maintainer as NAME <ADDRESS>.
ARCH ?= $(shell go env GOHOSTARCH)
export MAINTAINER

# In a checkout that git can read, the binary records its commit for -version.
STAMP = -buildvcs=$(shell test -e .git && git rev-parse HEAD >/dev/null 2>&1 && echo true || echo false)

.PHONY: build run test dist packages clean

build:
	go build $(STAMP) -o bin/basalt ./cmd/basalt

run: packages build
	bin/basalt -output bin/hello docs/examples/hello.sml
	bin/hello

test: packages
	go test ./...

# The binary is static, and holds no path of this machine.
dist: export CGO_ENABLED = 0
dist:
	GOOS=linux GOARCH=$(ARCH) go build $(STAMP) -trimpath -ldflags='-s -w' -o bin/$(ARCH)/basalt ./cmd/basalt
	go run -trimpath -buildvcs=false ./cmd/dist -binary bin/$(ARCH)/basalt -maintainer "$$MAINTAINER" -output dist

packages:
	@if ! command -v dpkg-query >/dev/null; then \
		echo "This is not Debian: make sure that clang 19, lld and GMP are installed." >&2; \
		exit 0; \
	fi; \
	missing=; \
	for package in $(PACKAGES); do \
		dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || missing="$$missing $$package"; \
	done; \
	if [ -n "$$missing" ]; then \
		echo "Installing$$missing"; \
		$(SUDO) apt-get update -qq && \
		$(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing; \
	fi

clean:
	rm -rf bin dist
