"""Text tools for the gate and the local judge: words, embeddings, ages and languages."""
