# The class and segment models; docs/class.md and docs/segments.md have their cards.

CLASS_DATA := --data astral --exclude 25pdb

.PHONY: class-model class-classic-models

models: class-model class-classic-models

# This one reads the embedded network's predictions, so refit it after the network.
class-model:
	PLEAT_DATA="$(PLEAT_DATA)" $(PLEAT) train class $(CLASS_DATA) -o data/models/class.model

class-classic-models:
	PLEAT_DATA="$(PLEAT_DATA)" $(PLEAT) train lpcc $(CLASS_DATA) -o data/models/lpcc.model
	for method in cepstrum acf coupled; do \
		PLEAT_DATA="$(PLEAT_DATA)" $(PLEAT) train class --method $$method $(CLASS_DATA) -o data/models/class-$$method.model || exit; \
	done
