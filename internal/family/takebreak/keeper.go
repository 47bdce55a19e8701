package takebreak

// Keeps implements game.Keeper.
func (*solver) Keeps() bool { return true }
