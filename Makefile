# `make` builds into build/bin, `make test` tests, `make run` shows the product at work.
# `make package` writes a tarball, a .deb and an .rpm to build/package.
# The compiler and the libraries come from environment.yml.

# Set these on the command line. Shells and conda have an ENV and a BUILD of their own.
BUILD := build
ENV := build/env
JOBS := $(shell nproc)
CMAKE_FLAGS :=
TARGETS := blaswatch blaswatch-bench blaswatch_probe_shared

# The packages have a bench for each. 12.9 knows the most GPUs of all that run on driver 525.
CUDA_RELEASES := 12.9 13.1

prefix := $(abspath $(ENV))
export PATH := $(prefix)/bin:$(PATH)

# In CI the dashboard's tests always run, so that a missing Chromium fails them.
browser = $(CI)$(shell command -v chromium || command -v chromium-browser || command -v google-chrome)

configure = cmake -S . -G Ninja -Wno-author -DCMAKE_PREFIX_PATH=$(prefix) \
  -DCMAKE_CXX_COMPILER=$(prefix)/bin/g++ -DCMAKE_CUDA_HOST_COMPILER=$(prefix)/bin/g++ \
  -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CUDA_COMPILER_LAUNCHER=ccache
# core and bench stay apart, so that ccache knows them in the benches' folders; tests gain little.
unity := -DBLASWATCH_UNITY=ON '-DBLASWATCH_UNITY_EXCEPT=core;bench;tests'

.PHONY: all run test package package-tools clean reconfigure
.NOTPARALLEL:

all: $(BUILD)/build.ninja
	@cmake --build $(BUILD) -j $(JOBS) --target $(TARGETS)

run: all
	@exec ./demo.sh $(BUILD)

test: $(BUILD)/build.ninja
	@cmake --build $(BUILD) -j $(JOBS)
	@ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error \
	  $(if $(browser),,--label-exclude browser)
	@test -n "$(browser)" || echo "Skipped the dashboard's tests: put chromium on PATH."
	@grep -q '^CMAKE_CUDA_COMPILER:.*=/' $(BUILD)/CMakeCache.txt || \
	  echo "Skipped the GPU back end: put a CUDA Toolkit's nvcc on PATH, and run make clean."

package: $(BUILD)/build.ninja package-tools $(CUDA_RELEASES:%=bench-for-cuda-%)
	@cmake --build $(BUILD) -j $(JOBS) --target blaswatch choose-bench
	@PATH="$$PATH:$(abspath $(BUILD))/packenv/bin" node packaging/pack.js $(BUILD) $(prefix) $(CUDA_RELEASES)

package-tools:
	@cmake/make_environment.sh packaging/tools.yml $(abspath $(BUILD))/packenv
	@cmake/make_environment.sh packaging/sqlite.yml $(abspath $(BUILD))/sqlite-env --no-deps
	@for release in $(CUDA_RELEASES); do cmake/make_environment.sh packaging/cuda.yml \
	  $(abspath $(BUILD))/cuda-$$release-env --no-deps cuda-version=$$release || exit; done

# A build folder for each toolkit. What does not touch CUDA comes from ccache.
bench-for-cuda-%: package-tools | $(ENV)/environment.yml
	@env -u CUDAARCHS $(configure) -B $(BUILD)/cuda-$* --log-level=WARNING -DBUILD_TESTING=OFF -DCMAKE_INSTALL_LIBDIR=lib \
	  -DCMAKE_CUDA_COMPILER=$(abspath $(BUILD))/cuda-$*-env/bin/nvcc \
	  -DCUDAToolkit_ROOT=$(abspath $(BUILD))/cuda-$*-env/targets/x86_64-linux $(CMAKE_FLAGS)
	@cmake --build $(BUILD)/cuda-$* -j $(JOBS) --target bench/all

# Keeps the environments, which are slow to make.
clean:
	find $(BUILD) -mindepth 1 -maxdepth 1 ! -name '*env' -exec rm -rf {} +

$(BUILD)/build.ninja: $(if $(CMAKE_FLAGS),reconfigure) | $(ENV)/environment.yml
	@$(configure) -B $(BUILD) $(unity) $(CMAKE_FLAGS)

$(ENV)/environment.yml: environment.yml
	@cmake/make_environment.sh $< $(prefix)
