//! Hands the tables to the run time, so that a description runs without rustc.

use isa_runtime as rt;

use super::{BankTables, Encodings, LimitError, Lowered, feature_ids, leak, leak_all, rows::leak_strings};
use crate::model::{Bank, Id, NoCodec};

fn names<'a, T: 'a>(
    things: impl IntoIterator<Item = &'a T>,
    name: impl Fn(&'a T) -> &'a str,
) -> &'static [&'static str] {
    things.into_iter().map(|thing| leak(name(thing))).collect::<Vec<_>>().leak()
}

impl Lowered<'_> {
    /// The instruction set, with the API of generated code. Its tables stay for the life of the process.
    ///
    /// # Errors
    /// If there are no encodings, or they exceed a limit that generated code does not have.
    pub fn load(self) -> Result<rt::Isa, LimitError> {
        let (isa, described) = (self.isa, self.descriptors);
        let Some(encodings) = self.encodings else {
            let reason = isa.codec.as_ref().err().map_or("", |NoCodec(reason)| reason);
            return Err(LimitError(format!("there is no encoder or decoder. {reason}")));
        };
        LimitError::check(isa.features.len(), rt::FEATURE_WORDS * 64, "features")?;
        LimitError::check(encodings.longest_text(isa), rt::LONGEST_TEXT, "bytes in the longest text")?;
        for bank in &encodings.banks {
            LimitError::check(
                bank.availabilities.len(),
                rt::AVAILABILITY_WORDS * 64 - 1,
                "conditions in one generation",
            )?;
        }
        let files = ["Named"].into_iter().chain(encodings.codec.register_files.iter().map(|file| &*file.name));
        let names = rt::Names {
            opcodes: names(&isa.opcodes, |it| it.public_name()),
            operand_types: names(&described.operand_types, |it| it),
            sched_classes: names(&isa.sched_classes, |it| &it.name),
            memory_spaces: names(&isa.memory_spaces, |it| &it.name),
            registers: names(&isa.registers, |it| &it.name),
            register_classes: names(&isa.register_classes, |it| &it.name),
            features: names(&isa.features, |it| &it.name),
            processors: names(&isa.processors, |it| &it.name),
            reg_files: files.map(leak).collect::<Vec<_>>().leak(),
            keywords: names(&encodings.keywords, |it| it),
            value_types: names(&encodings.codec.value_types, |it| &it.name),
        };
        let description = rt::Description {
            opcodes: described.opcodes.leak(),
            mnemonics: leak_strings(isa.opcodes.iter().map(|it| &*it.mnemonic)),
            asm_strings: leak_strings(isa.opcodes.iter().map(|it| &*it.asm_string)),
            families: described.families.leak(),
            operand_lists: described.operand_lists.leak(),
            operands: described.operands.leak(),
            register_lists: described.register_lists.leak(),
            registers: described.registers.leak(),
            register_spellings: leak_strings(isa.registers.iter().map(|it| &*it.asm_name)),
            classes: described.classes.leak(),
            features: described.features.leak(),
            processors: described.processors.leak(),
        };
        let codec = encodings.load_codec(isa);
        let generations = encodings.banks.iter().map(|bank| {
            let effects = vec![None; bank.formats.len() * bank.profiles].leak();
            rt::fill_effects(&bank.formats.leak(), effects);
            &*effects
        });
        let effects = rt::EffectTables {
            lists: encodings.tables.effects.leak(),
            generations: generations.collect::<Vec<_>>().leak(),
        };
        let (assembly, exprs) = (encodings.load_assembly(&codec, isa.opcodes.len()), encodings.exprs);
        let evaluate =
            move |function: rt::Function, bits: &rt::Bits| exprs.evaluate(Id::new(function.0 as usize), bits);
        let evaluate = Box::leak(Box::new(evaluate));
        let summaries = leak_strings(isa.opcodes.iter().map(|it| &*it.summary));
        let tables = rt::Tables { names, description, summaries, codec, effects, assembly, evaluate };
        Ok(rt::Isa::new(Box::leak(Box::new(tables))))
    }
}

impl Encodings<'_> {
    fn load_codec(&self, isa: &crate::model::Isa) -> rt::Codec {
        let (codec, tables) = (self.codec, &self.tables);
        let value_types = codec.value_types.iter().map(|it| rt::ValueTypeRow { width: it.bits, is_signed: it.signed });
        let mut loaded = rt::Codec {
            alignment: codec.alignment.max(1).into(),
            only_size: self.only_size(),
            big_endian: codec.big_endian,
            has_aliases: tables.expansions.len() != 0,
            has_varying_flow: self.has_varying_flow(),
            context: self.context(),
            dialect: Box::leak(Box::new(self.dialect())),
            profile_features: feature_ids(&codec.profile_features),
            profiles: &[],
            mnemonics: tables.mnemonics.leak(),
            shapes: tables.shapes.leak(),
            layouts: tables.layouts.leak(),
            suffixes: tables.suffixes.leak(),
            slots: tables.slots.leak(),
            places: tables.places.leak(),
            formulas: tables.formulas.leak(),
            value_sets: tables.value_sets.leak(),
            segment_lists: tables.segment_lists.leak(),
            segments: tables.segments.leak(),
            rule_lists: tables.rule_lists.leak(),
            rules: tables.rules.leak(),
            functions: tables.functions.leak(),
            files: self.files(isa).leak(),
            spans: self.spans(isa).leak(),
            null_registers: self.null_registers(isa).leak(),
            modifiers: leak_all(&codec.modifiers.iter().map(|it| it.name.clone()).collect::<Vec<_>>()),
            value_types: value_types.collect::<Vec<_>>().leak(),
            checks: tables.checks.leak(),
            probes: tables.probes.leak(),
            has_literals: self.has_literals(),
            first_test: self.first_test(),
            usual_probes: self.usual_probes,
            shortcuts: rt::SlotShortcuts::NONE,
        };
        if self.has_indexes {
            let (sets, segments) = (&loaded.segment_lists, loaded.segments.rows);
            let indexes = vec![rt::SetIndex::NONE; sets.rows.len()].leak();
            let entries = vec![None; rt::plan_set_indexes(sets, segments, indexes)].leak();
            let fields = vec![rt::Field::NONE; loaded.slots.rows.len()].leak();
            rt::fill_set_indexes(sets, segments, indexes, entries);
            rt::fill_fields(&loaded.slots, &loaded.places, loaded.value_sets.rows, (sets, segments), indexes, fields);
            loaded.shortcuts = rt::SlotShortcuts { sets: indexes, fields, entries };
        }
        let mut profiles = Vec::new();
        for ((tables, own), generation) in self.banks.iter().zip(&codec.banks).zip(0..=u8::MAX) {
            let bank = Some(&*Box::leak(Box::new(self.load_bank(tables, own, &loaded, isa.opcodes.len()))));
            profiles.extend(own.profiles.iter().zip(0..).map(|(it, index)| rt::Profile {
                bank,
                generation,
                index,
                features: feature_ids(&it.features),
            }));
        }
        loaded.profiles = profiles.leak();
        loaded
    }

    fn load_bank(&self, tables: &BankTables, bank: &Bank, codec: &rt::Codec, opcodes: usize) -> rt::Bank {
        let (forms, formats) = (&*tables.forms.clone().leak(), &tables.formats.leak());
        let (count, uniform_formats) = (formats.rows.len(), rt::count_uniform_formats(formats));
        let variants = vec![rt::Variant::UNUSED; uniform_formats + (count - uniform_formats) * tables.profiles].leak();
        rt::fill_variants(formats, uniform_formats, codec.shapes.rows, variants);
        let decoder = tables.tree.map_or(rt::Decoder::NONE, |(root, links)| {
            let switches = tables.switches.leak();
            let nodes = vec![rt::Node::EMPTY; switches.rows.len()].leak();
            let entries = vec![rt::Entry::EMPTY; rt::outcome_count(switches.rows)].leak();
            let (seconds, links) = (vec![0; entries.len()].leak(), vec![rt::Link::EMPTY; links].leak());
            let branches = vec![rt::Branch::EMPTY; 1 << switches.row(root).len].leak();
            let all = rt::Forms { forms, formats, shapes: codec.shapes.rows, layouts: codec.layouts.rows };
            let root = rt::TreeBuilder {
                nodes,
                entries,
                seconds,
                links,
                branches,
                formats: &mut vec![rt::FixedBits::EMPTY; tables.formats.len()],
            }
            .build(&switches, root, &all);
            rt::Decoder { root, nodes, entries, seconds, links, branches }
        });
        let first_forms = vec![0; if self.has_indexes { opcodes + 1 } else { 0 }].leak();
        rt::fill_first_forms(forms, first_forms);
        let (availabilities, lengths) = (tables.availabilities.to_vec().leak(), bank.lengths.clone().leak());
        rt::Bank { forms, variants, formats: count, uniform_formats, availabilities, lengths, decoder, first_forms }
    }

    fn load_assembly(&self, codec: &rt::Codec, opcodes: usize) -> rt::Assembly {
        let (tables, register_names) = (&self.tables, self.tables.register_names.leak());
        let index = |count| vec![0; if self.has_indexes { rt::word_index_len(count) } else { 0 }].leak();
        let (mnemonic_index, register_index) = (index(tables.mnemonics.len()), index(tables.register_names.len()));
        if self.has_indexes {
            rt::fill_mnemonic_index(&codec.mnemonics, &mut vec![0; opcodes], mnemonic_index);
            rt::fill_word_index(&register_names.strings, register_names.rows.len(), register_index);
        }
        rt::Assembly {
            lines: tables.lines.leak(),
            syntax: tables.syntax.leak(),
            words: tables.words.leak(),
            patterns: tables.patterns.leak(),
            requirements: tables.requirements.leak(),
            functions: tables.text_functions.leak(),
            expansions: tables.expansions.leak(),
            preferences: tables.preferences.leak(),
            endings: self.accepted_suffixes().into_iter().map(rt::ending).collect::<Vec<_>>().leak(),
            has_namesakes: self.has_namesakes(),
            has_named_ranges: self.has_named_ranges(),
            has_joined_lines: self.has_joined_lines(),
            unnamed: self
                .unnamed()
                .into_iter()
                .map(|(opcode, text)| (opcode, rt::signature(&text)))
                .collect::<Vec<_>>()
                .leak(),
            symbols: self.codec.symbols.iter().map(|(name, value)| (leak(name), *value)).collect::<Vec<_>>().leak(),
            letter_files: self.letter_files().leak(),
            print_paths: tables.print_paths.leak(),
            templates: tables.templates.leak(),
            pieces: tables.pieces.leak(),
            spellings: tables.spellings.leak(),
            parse_paths: tables.parse_paths.leak(),
            mnemonic_index,
            register_index,
            register_names,
        }
    }
}
