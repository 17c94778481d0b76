# The class and segment models; docs/class.md and docs/segments.md have their cards.

VSM_TRAIN = PLEAT_DATA="$(PLEAT_DATA)" $(PLEAT) train
CLASS_DATA = --data astral --exclude 25pdb
SEGMENTS_DATA = --data "$(PLEAT_DATA)/sequence/train.3line"

.PHONY: vsm-models vsm-classic-models vsm-network-models

models: vsm-models

vsm-models: vsm-classic-models network-models vsm-network-models

# These read the embedded network's predictions, so refit them whenever it changes.
vsm-network-models:
	$(VSM_TRAIN) class $(CLASS_DATA) -o data/models/class.model
	$(VSM_TRAIN) segments --method network $(SEGMENTS_DATA) \
		--clusters "$(PLEAT_DATA)/sequence/train.clusters.tsv" --validation-fold 0 -o data/models/segments-network.model

vsm-classic-models:
	$(VSM_TRAIN) lpcc $(CLASS_DATA) -o data/models/lpcc.model
	for method in cepstrum acf coupled; do \
		$(VSM_TRAIN) class --method $$method $(CLASS_DATA) -o data/models/class-$$method.model || exit; \
	done
	$(VSM_TRAIN) segments $(SEGMENTS_DATA) -o data/models/segments.model
	$(VSM_TRAIN) lsa $(SEGMENTS_DATA) -o data/models/lsa.model
