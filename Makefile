GOLANGCI_LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
MODELS := data/models

# Later models are calibrated on earlier ones, so each step embeds the last.
PLEAT := go run ./cmd/pleat

.PHONY: build test test-arm64 lint models cd-models gor-models compare-models need-data

build:
	CGO_ENABLED=0 go build -trimpath -o pleat ./cmd/pleat

# Tests on real data also run when PLEAT_DATA is set.
test:
	go test ./...

test-arm64:
	GOARCH=arm64 go test -exec qemu-aarch64 ./internal/kernel ./internal/nn

lint:
	go vet ./...
	$(GOLANGCI_LINT) run ./...

include $(MODELS)/network.mk

models: cd-models gor-models network-models compare-models

need-data:
	@test -n "$(PLEAT_DATA)" || { echo "Set PLEAT_DATA to the data folder; see docs/models.md." >&2; exit 2; }

cd-models: need-data
	$(PLEAT) train mixture --data smp180 --data disordered -o $(MODELS)/mixture.model
	$(PLEAT) train svd --data sp175 -o $(MODELS)/svd.model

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
