name: impatient
description: Hates to be interrupted, and soon turns the assistant off.
depths: { leftovers: prepare }
acceptance: { dismiss_when_busy: 0.9 }
patience: { annoyances: 2, mute_after: 2 }
