// The name of an unnamed defm is known in time for an `if`.
multiclass M { if !eq(NAME, "anonymous_0") then def _first; else def _other; }
defm : M;
defm : M;
