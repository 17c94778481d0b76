# The model of predict --method hmm; docs/hmm.md has its card.

.PHONY: hmm-model

models: hmm-model

hmm-model: need-data
	$(PLEAT) train hmm --data "$(PLEAT_DATA)/sequence/train.3line" -o data/models/hmm.model
