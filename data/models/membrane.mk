# The two predictors of membrane topology; docs/membrane.md has their cards.

.PHONY: membrane-models

models: membrane-models

membrane-models: need-data
	$(PLEAT) train membrane --data deeptmhmm -o data/models/membrane.model
	$(PLEAT) train membrane --method hmm --data deeptmhmm -o data/models/membrane-hmm.model
