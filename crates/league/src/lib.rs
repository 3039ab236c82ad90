//! A league: people upload bots, and a ladder runs by itself.
