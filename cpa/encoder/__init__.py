"""Contextual vectors from a Hugging Face encoder, run by CTranslate2."""
