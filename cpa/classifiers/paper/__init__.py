"""The models of Holub et al. (2012), and their feature selection."""
