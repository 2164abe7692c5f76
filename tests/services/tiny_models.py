"""Checkpoints of real architectures with a few thousand random weights. They write noise."""

SPECIAL = ["<|im_start|>", "<|im_end|>", "<|AUDIO|>", "<|audio_bos|>", "<|audio_eos|>", "<sound>"]
ATTENTION = {"num_hidden_layers": 1, "num_attention_heads": 2}
TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n"
    "{% if message.content is string %}{{ message.content }}{% else %}"
    "{% for part in message.content %}{{ part.text or '<sound>' }}{% endfor %}{% endif %}"
    "<|im_end|>{% endfor %}<|im_start|>assistant\n"
)


def tokenizer():
    from tokenizers.pre_tokenizers import ByteLevel
    from transformers import Qwen2Tokenizer

    vocabulary = {char: index for index, char in enumerate(sorted(ByteLevel.alphabet()))}
    made = Qwen2Tokenizer(vocab=vocabulary, merges=[])
    made.add_tokens(SPECIAL, special_tokens=True)
    return made


def text_config(words):
    sizes = {"vocab_size": len(words), "hidden_size": 16, "intermediate_size": 32}
    # Large weights, so that what it writes depends on the whole prompt.
    return {**sizes, **ATTENTION, "num_key_value_heads": 2, "initializer_range": 1.0}


def qwen2_audio(folder):
    import transformers as t

    words = tokenizer()
    encoder = {"d_model": 16, "encoder_layers": 1, "encoder_attention_heads": 2}
    config = t.Qwen2AudioConfig(
        audio_config={**encoder, "encoder_ffn_dim": 32, "initializer_range": 1.0},
        text_config={"model_type": "qwen2", **text_config(words)},
        audio_token_index=words.convert_tokens_to_ids("<|AUDIO|>"),
    )
    processor = t.Qwen2AudioProcessor(t.WhisperFeatureExtractor(feature_size=128), words)
    return _save(folder, t.Qwen2AudioForConditionalGeneration, config, processor)


def audio_flamingo(folder):
    import transformers as t

    words = tokenizer()
    config = t.AudioFlamingo3Config(
        audio_config={"hidden_size": 16, "intermediate_size": 32, **ATTENTION},
        text_config={"model_type": "qwen2", **text_config(words)},
        audio_token_id=words.convert_tokens_to_ids("<sound>"),
    )
    extractor = t.WhisperFeatureExtractor(feature_size=128)
    processor = t.AudioFlamingo3Processor(extractor, words, chat_template=TEMPLATE)
    return _save(folder, t.AudioFlamingo3ForConditionalGeneration, config, processor)


def qwen_omni(folder):
    """Weights alone, laid out as in a whole checkpoint. Its processor would need torchvision."""
    import transformers as t

    encoder = {"d_model": 16, "encoder_layers": 1, "encoder_attention_heads": 2}
    vision = {"depth": 1, "hidden_size": 16, "intermediate_size": 16, "num_heads": 2}
    thinker = {
        "audio_config": {**encoder, "encoder_ffn_dim": 32, "output_dim": 16},
        "vision_config": {**vision, "out_hidden_size": 16},
        "text_config": text_config(tokenizer()),
    }
    config = t.Qwen2_5OmniConfig(thinker_config=thinker, enable_audio_output=False)
    return _save(folder, t.Qwen2_5OmniForConditionalGeneration, config, tokenizer())


def phi4(folder):
    """Weights alone, with a speech adapter beside them. Its processor would need torchvision."""
    import peft
    import transformers as t

    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    channels = ("ext_pw_out_channel", "depthwise_separable_out_channel", "nemo_conv_channels")
    config = t.Phi4MultimodalConfig(
        **text_config(words := tokenizer()),
        audio_config={**sizes, "num_blocks": 1, **dict.fromkeys(channels, 16)},
        vision_config={**sizes, "num_hidden_layers": 1},
        **dict.fromkeys(["pad_token_id", "bos_token_id", "eos_token_id"], 0),
    )
    model = t.Phi4MultimodalForCausalLM.from_pretrained(
        _save(folder, t.Phi4MultimodalForCausalLM, config, words)
    )
    lora = peft.LoraConfig(target_modules=["qkv_proj"], init_lora_weights=False)
    peft.get_peft_model(model, lora).save_pretrained(folder / "speech-lora")
    return folder


def text_only(folder, positions=256):
    import transformers as t

    words = tokenizer()
    words.chat_template = TEMPLATE
    config = t.Qwen2Config(**text_config(words), max_position_embeddings=positions)
    return _save(folder, t.Qwen2ForCausalLM, config, words)


def t5(folder):
    import transformers as t

    words = tokenizer()
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
    config = t.T5Config(vocab_size=len(words), decoder_start_token_id=0, **sizes)
    return _save(folder, t.T5ForConditionalGeneration, config, words)


def _save(folder, architecture, config, processor):
    import torch

    torch.manual_seed(0)
    model = architecture(config)
    model.generation_config.do_sample = True  # as most released chat models do
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    return folder
