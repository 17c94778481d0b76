# The two neural networks; docs/network.md has their cards.

NETWORK_DATA = --data "$(PLEAT_DATA)/sequence/train.3line" --data "$(PLEAT_DATA)/sequence/train_ss3_extra.3line" \
	--clusters "$(PLEAT_DATA)/sequence/train.clusters.tsv" --validation-fold 0 \
	--profiles "$(PLEAT_DATA)/sequence/profiles/proteinnet_train.freq.gz" --profiles $(JPRED)/jpred_train
JPRED := bin/jpred

.PHONY: network-models network-model network-profile-model

network-models: network-model network-profile-model

network-model: $(JPRED)/jpred_train
	$(PLEAT) train network $(NETWORK_DATA) --epochs 60 --checkpoint network.checkpoint -o data/models/network.model
	rm network.checkpoint

network-profile-model: $(JPRED)/jpred_train
	$(PLEAT) train network $(NETWORK_DATA) --read-profile --model data/models/network.model \
		--epochs 10 --rate 0.004 -o data/models/network-profile.model

# Only the PSSMs that have no relative in a test set are unpacked.
$(JPRED)/jpred_train: | need-data
	mkdir -p $(JPRED)
	sed 's|.*|jpred_train/&.pssm|' "$(PLEAT_DATA)/sequence/profiles/jpred_train.clean_ids.txt" | \
		tar -xzf "$(PLEAT_DATA)/sequence/profiles/jpred_train.pssm.tar.gz" -C $(JPRED) -T -
