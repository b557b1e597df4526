#[allow(dead_code, unused_imports)]
mod isa {
    include!("isa.rs");
}
use isa::*;

fn main() {
    let target = Target::parse("egret1", "").unwrap();
    let cases: [(&str, &[u8]); 3] =
        [("li r2, -2", &[0x12, 0xfe]), ("li r2, 66051", &[0x22, 1, 2, 3]), ("li r15, -129", &[0x2f, 0xff, 0xff, 0x7f])];
    for (text, bytes) in cases {
        assert_eq!(target.assemble(text).unwrap().bytes(), bytes, "{text}");
        assert_eq!(target.decode(bytes).unwrap().to_string(), text);
    }

    let code = [0xf0, 0, 0, 0, 0xe0, 0, 0x12, 7, 0x22, 1];
    let walk: Vec<_> = target.instructions(&code).map(|(offset, result)| (offset, result.err())).collect();
    let unknown = |size| Some(DecodeError::Unknown { size });
    let truncated = Some(DecodeError::Truncated { needed: 4, available: 2 });
    assert_eq!(walk, [(0, unknown(4)), (4, unknown(2)), (6, None), (8, truncated)]);
}
