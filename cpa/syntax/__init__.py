"""From sentences to dependency trees, and from trees to the clauses that all higher layers use."""
