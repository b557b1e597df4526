#[allow(dead_code, unused_imports)]
mod isa {
    include!("isa.rs");
}
use isa::*;

fn main() {
    let target = Target::parse("heron1", "").unwrap();

    // The input, its bytes, and how those print.
    let accepted: &[(&str, &[u8], &str)] = &[
        ("ldq r1, 7", &[0x21, 7], "ldq r1, 7"),
        ("ldq r1, 0x3fe0000000000000", &[0x21, 16], "ldq r1, 0.5"),
        ("ldq r1, 0x8102030405060708", &[0x21, 0xff, 8, 7, 6, 5, 4, 3, 2, 0x81], "ldq r1, 0x8102030405060708"),
        ("ldq r1, 1.5", &[0x21, 0xff, 0, 0, 0, 0, 0, 0, 0xf8, 0x3f], "ldq r1, 0x3ff8000000000000"),
        ("lds r1, -2", &[0x31, 0, 0xfe, 0xff, 0xff, 0xff], "lds r1, 0xfffffffe"),
        ("divq r1, 0x101", &[0x41, 0xff, 1, 1, 0, 0, 0, 0, 0, 0], "divq r1, 0x101"),
        ("step r1, 100", &[0x51, 0], "step r1, 100"),
        ("step r1, 481", &[0x51, 0x7f], "step r1, 481"),
        ("step r1, -284", &[0x51, 0x80], "step r1, -284"),
        ("jump -1", &[0x60, 0xff], "jump -1"),
        ("keep r1, bits(2, 3)", &[0x71, 0x1c], "keep r1, 0x1c"),
        ("keep r1, bits(5)", &[0x71, 0x20], "keep r1, high(0x2)"),
        ("keep r1, high(9)", &[0x71, 0x90], "keep r1, high(0x9)"),
        ("keep r1, bits(0, 8)", &[0x71, 0xff], "keep r1, all"),
        ("pop r1, 4", &[0x81, 0x40], "pop r1, 4"),
        ("pop r[1:2], 5", &[0x81, 0x50], "pop r[1:2], 5"),
        ("pop r[1:3], 13, r9", &[0x81, 0xd9], "pop r[1:3], 13, r9"),
        ("mix r1, 2", &[0x91, 2], "mix r1, 2"),
        ("clear r3", &[0x23, 0], "ldq r3, 0"),
    ];
    for &(text, bytes, printed) in accepted {
        let assembled = target.assemble(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(assembled.bytes(), bytes, "{text}");
        let decoded = target.decode(bytes).unwrap();
        assert_eq!(decoded.to_string(), printed);
        assert_eq!(target.encode(decoded.form(), &decoded.operands().collect::<Vec<_>>()), Ok(decoded));
        assert!(matches!(target.decode(&bytes[..bytes.len() - 1]), Err(DecodeError::Truncated { .. })), "{text}");
    }

    for (text, message) in [
        ("lds r1, 0x100000000", "imm must fit 32 bits"),
        ("lds r1, 0.5", "imm cannot be a floating-point number"),
        ("divq r1, 0.5", "the divisor is an integer"),
        ("divq r1, 0", "division by zero"),
        ("divq r1, 256", "use a shift"),
        ("step r1, 484", "imm must be from -284 to 481"),
        ("keep r1, bits(6, 3)", "the bits must lie in one byte"),
        ("pop r1, 5", "rd must be 2 registers"),
        ("pop r[1:3], 13", "spill is missing"),
        ("pop r[1:3], 12, r9", "spill must be left out with these operands"),
        ("mix r1, 7", "band"),
        ("mix r1, 16", "bor"),
        ("mix r1, 65", "bxor"),
        ("mix r1, 128", "ones"),
    ] {
        assert_eq!(target.assemble(text).map_err(|error| error.to_string()), Err(message.into()), "{text}");
    }
    // Between two values of a scaled operand, and past the stored bits of a view.
    assert!(target.assemble("step r1, 102").is_err());
    assert!(target.assemble("keep r1, high(16)").is_err());

    let constant = |text| target.assemble(text).unwrap().constant(1);
    assert_eq!(constant("lds r1, -2"), Some(-2_i64 as u64));
    assert_eq!(constant("ldq r1, 0x8102030405060708"), Some(0x8102_0304_0506_0708));

    let jump = target.assemble_at("jump back", 0x100, &|_| Some(Symbol::Label(0xf0))).unwrap();
    assert_eq!((jump.bytes(), jump.branch_target(0x100)), (&[0x60, 0xf8][..], Some(0xf0)));
}
