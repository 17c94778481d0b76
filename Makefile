GOLANGCI_LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
MODELS := data/models

# Later models are calibrated on earlier ones, so each step embeds the last.
PLEAT := go run ./cmd/pleat

.PHONY: bench benchmarks timings build dist test test-arm64 lint models cd-models gor-models compare-models need-data

build:
	CGO_ENABLED=0 go build -trimpath -o pleat ./cmd/pleat

# Tests on real data also run when PLEAT_DATA is set.
test:
	go test ./...

PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
VERSION = $(shell git describe --tags --always --dirty)

# Static archives with the docs, the examples and shell completions, in dist/.
dist:
	rm -rf dist && mkdir -p dist/completions
	for shell in bash zsh fish powershell; do $(PLEAT) completion $$shell > dist/completions/pleat.$$shell || exit; done
	for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=pleat-$(VERSION)-$$os-$$arch; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags='-s -w' -o dist/$$name/ ./cmd/pleat && \
		cp -R README.md LICENSE docs examples dist/completions dist/$$name && rm dist/$$name/examples/*.go && \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi && \
		rm -r dist/$$name || exit; \
	done
	rm -r dist/completions
	cd dist && shasum -a 256 pleat-* > SHA256SUMS

test-arm64:
	GOARCH=arm64 go test -exec qemu-aarch64 ./internal/kernel/... ./internal/nn

BENCH := go test -p 1 -run '^$$' -bench . -benchtime 200ms -timeout 1h

# Every command beside its peer, the library and the page; then the inner loops.
bench: build need-data
	$(BENCH) ./...

timings: build need-data
	$(BENCH) ./internal/speed -page $(CURDIR)/docs/benchmarks.md

benchmarks: build need-data
	go run ./cmd/benchdoc ./pleat docs/benchmarks.md

lint:
	go vet ./...
	$(GOLANGCI_LINT) run ./...

include $(MODELS)/*.mk

models: cd-models gor-models network-models compare-models

need-data:
	@test -n "$(PLEAT_DATA)" || { echo "Set PLEAT_DATA to the data folder; see docs/models.md." >&2; exit 2; }

cd-models: need-data
	$(PLEAT) train mixture --data smp180 --data disordered -o $(MODELS)/mixture.model
	$(PLEAT) train svd --data sp175 -o $(MODELS)/svd.model
	go generate ./cd/classic

gor-models: need-data
	for method in gor1 gor3 gor4; do \
		$(PLEAT) train $$method --data "$(PLEAT_DATA)/sequence/train.3line" -o $(MODELS)/$$method.model || exit; \
	done

compare-models: need-data
	$(PLEAT) train sketch --data "$(PLEAT_DATA)/sequence/train.3line" \
		--data "$(PLEAT_DATA)/sequence/train_ss3_extra.3line" -o $(MODELS)/sketch.model
	$(PLEAT) train content --data "$(PLEAT_DATA)/sequence/train.3line" \
		--clusters "$(PLEAT_DATA)/sequence/train.clusters.tsv" --validation-fold 0 -o $(MODELS)/content.model
	$(PLEAT) train combined --data smp180 --data disordered -o $(MODELS)/combined.model

.NOTPARALLEL:
