"""What every move shares: who acts, the one-time key, terms, odds, base forms and responses."""
