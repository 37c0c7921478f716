"""Numbers as students type or paste them, and what each means."""

AS_TYPED = {
    **dict.fromkeys(["–2.5", "—2.5", "‑2,5", "− 2.5", "= -2.5", "≈−5 ÷ 2", "－２．５"], "-2.5"),
    **dict.fromkeys(["2.1 × 10⁻⁵", "2.1X10^-5", "2.1 * 10**(-5)", "2.1e–5"], "0.000021"),
    **dict.fromkeys(["4 200.5", "4\u202f200,5", "4’200.5"], "4200.5"),
    "-10^-3": "-0.001",
}
