"""What a tree gets wrong or leaves unsaid, put right once for everything that reads a clause.

`cpa.syntax.building` applies the steps in this order:

1. `verb_group` analyses the word itself, with `homographs`, `uses`, `lexicalised` and `voice`.
2. `arguments` fills its slots, with `subjects`, `objects`, `relatives`, `subclauses` and
   `quotations`.
3. `adverbials` finds its particles, adverbs and prepositional phrases.
4. `alternatives` offers other readings where a doubt remains.

Throughout, a parameter such as `verb`, `noun` or `head` is the index of a token in the tree.
"""
