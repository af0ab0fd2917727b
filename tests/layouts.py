"""Sentences written in every layout of corpus and of concordance, as the exporters write them."""

import csv
import gzip
import io
import json
import re
import tarfile
import textwrap
import zipfile
from html import escape

import openpyxl

PENN = {"(": "-LRB-", ")": "-RRB-"}
BNC_ENTITIES = {"&": "&amp;", "é": "&eacute;", "ë": "&euml;", "£": "&pound;", "—": "&mdash;"}


def tokens(sentence):
    return re.findall(r"\w+(?=n't)|n't|'s\b|\w+(?:[-/]\w+)*|\S", sentence)


def spaced(sentence):
    return " ".join(tokens(sentence))


def tag(token):
    return "NN" if token[0].isalnum() else "PUN"


def delimited(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def tabbed(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tarred(name, text):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(text.encode())
        archive.addfile(member, io.BytesIO(text.encode()))
    return gzip.compress(data.getvalue(), mtime=0)


def xlsx(rows):
    """The same rows give the same bytes, so that a property test can cut them at a drawn place."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data := io.BytesIO())
    with zipfile.ZipFile(data) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    dates = "docProps/core.xml"  # openpyxl writes the time of saving here
    parts[dates] = re.sub(rb"\d{4}-[\d-]+T[\d:]+Z", b"2020-01-01T00:00:00Z", parts[dates])
    return zipped(parts)


def ods(rows):
    prefix = "urn:oasis:names:tc:opendocument:xmlns:"
    spaces = " ".join(f'xmlns:{n}="{prefix}{n}:1.0"' for n in ("office", "table", "text"))
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(cell.format(escape(c)) for c in row)}</table:table-row>"
        for row in rows
    )
    return zipped({
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{prefix}manifest:1.0"/>',
        "content.xml": f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="a">'
        f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
    })  # fmt: skip


def docx(sentences):
    """Word cuts runs anywhere, and keeps deleted text."""
    run = '<w:r><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">{}</w:t></w:r>'
    body = "".join(
        f"<w:p><w:pPr/>{run.format(escape(s[:7]))}<w:proofErr/><w:del><w:r><w:delText>stir</w:delText></w:r></w:del>"
        f"<w:bookmarkStart/>{run.format(escape(s[7:]))}</w:p>"
        for s in sentences
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = (
        f'<?xml version="1.0"?>\n<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    )
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def by_token(row, opening="", closing="\n", top=""):
    """`row` gets the sentence's number, the token's number and the token."""
    return lambda sentences: top + "".join(
        opening.format(n=n, text=s) + "".join(row(n, at, t) + "\n" for at, t in enumerate(tokens(s), 1)) + closing
        for n, s in enumerate(sentences, 1)
    )  # fmt: skip


def by_sentence(line, top="", bottom=""):
    """`line` gets the sentence's number and the sentence."""
    return lambda sentences: top + "".join(line(n, s) for n, s in enumerate(sentences, 1)) + bottom


def each(template, sentence, between=" ", change=str):
    """The tokens of a sentence, each put into a template with `{w}` for its word and `{t}` for its tag."""
    return between.join(template.format(w=change(t), t=tag(t)) for t in tokens(sentence))


def penn(sentence, between):
    """A sentence as a flat Penn Treebank tree, with a trace."""
    leaves = each("({t} {w})", sentence, between, lambda t: PENN.get(t, t))
    return f"( (S{between}(NP-SBJ (-NONE- *T*-1)){between}{leaves}))\n"


def with_entities(text):
    return text.translate(str.maketrans(BNC_ENTITIES))


# For each layout, a function from a list of sentences to the content of a file.
CORPORA = {
    "running text": " ".join,
    "a sentence a line": "\n".join,
    "wrapped text": lambda ss: textwrap.fill(" ".join(ss), 60, break_on_hyphens=False),
    "one tokenised line": lambda ss: " ".join(map(spaced, ss)),
    "sentence tags": by_sentence(lambda n, s: f"<s> {spaced(s)} </s>\n"),
    "numbers and tabs": by_sentence(lambda n, s: f"{n}\t{s}\n"),
    "numbers and dots": by_sentence(lambda n, s: f"{n}. {s}\n"),
    "ids and a language": by_sentence(lambda n, s: f"{n}77\teng\t{s}\tanna\n"),
    "coca text": by_sentence(lambda n, s: f"{spaced(s)} {('<p>', '@ ' * 10, '#')[n % 3]} ", "\n@@4001 "),
    "slash tags": by_sentence(lambda n, s: f"\t{each('{w}/{t}', s)}\n\n"),
    "underscore tags": by_sentence(lambda n, s: each("{w}_{t}", s) + " "),
    "claws": by_sentence(lambda n, s: f"<s>\n{textwrap.fill(each('{w}_{t}', s), 40, break_on_hyphens=False)}\n</s>\n", '<text id="a">\n', "</text>\n"),
    "word, lemma and tag": by_sentence(lambda n, s: each("{w}|x|{t}", s) + "\n"),
    "penn chunks": by_sentence(lambda n, s: "=====\n\n" + each("[ {w}/{t} ]", s, "\n", lambda t: t.replace("/", "\\/")) + "\n\n"),
    "vertical": by_token(lambda n, at, t: f"{escape(t, False)}\t{tag(t)}\t{t.lower()}-n", "<s>\n", "</s>\n", '<doc id="d">\n'),
    "treetagger": by_token(lambda n, at, t: f"{t}\t{tag(t)}\t<unknown>", closing=""),
    "words alone": by_token(lambda n, at, t: t),
    "coca wlp": by_token(lambda n, at, t: f"4001\t{90000 + 50 * n + at}\t{t}\t{t.lower()}\tnn1", closing="", top="4001\t1\t@@4001\t\tfo\n"),
    "conll 2003": by_token(lambda n, at, t: f"{t} {tag(t)} I-NP O", top="-DOCSTART- -X- -X- O\n\n"),
    "conll 2009": by_token(lambda n, at, t: f"{at}\t{t}\t{t.lower()}\t_\t{tag(t)}" + "\t_" * 9),
    "ontonotes": by_token(lambda n, at, t: f"bc/a/00   0   {at - 1:>3} {t:>12}   {tag(t)}   *   -", top="#begin document (bc/a/00); part 000\n"),
    "conllu": by_token(lambda n, at, t: f"{at}\t{t}" + "\t_" * 8, "# text = {text}\n"),
    "conllu plus": by_token(lambda n, at, t: f"{at}\t{t}\tX\t*", "# sent_id = {n}\n", top="# global.columns = ID FORM UPOS PARSEME:MWE\n"),
    "webanno": by_token(lambda n, at, t: f"{n}-{at}\t0-3\t{t}\t_\t", "#Text={text}\n", top="#FORMAT=WebAnno TSV 3.3\n#T_SP=custom.Pattern|number\n\n\n"),
    "tokens from R": lambda ss: delimited([("doc_id", "sentence_id", "sentence", "token", "upos"), *(("d", n, s, t, "X") for n, s in enumerate(ss) for t in tokens(s))]),
    "indented trees": by_sentence(lambda n, s: penn(s, "\n    ")),
    "a tree a line": by_sentence(lambda n, s: penn(s, " ")),
    "json lines": by_sentence(lambda n, s: json.dumps({"url": "http://a.example/stir", "meta": {"n": n}, "text": s}) + "\n"),
    "json tokens": by_sentence(lambda n, s: json.dumps({"tokens": tokens(s), "tags": list(map(tag, tokens(s)))}) + "\n"),
    "json": lambda ss: json.dumps([{"id": "a b", "story": s} for s in ss], indent=1),
    "csv": lambda ss: delimited([("id", "text", "stars"), *((n, s, 5) for n, s in enumerate(ss))]),
    "bnc": by_sentence(
        lambda n, s: f'<s n="{n}"><pause/>' + "".join(f'<w c5="X">{escape(w)}</w>' for w in re.findall(r"\S+ ?", s)) + "</s>\n",
        "<bncDoc><teiHeader><title>We stir</title></teiHeader><wtext><p>", "</p></wtext></bncDoc>"),
    "bnc sgml": by_sentence(lambda n, s: f"<s n={n}>{each('<w {t}>{w}', s, change=with_entities)}\n</s>\n", "<bncDoc id=A00>\n", "</bncDoc>"),
    "bnc 2014": by_sentence(lambda n, s: f'<u n="{n}">\n' + each('<w pos="{t}">{w}</w>\n', s, "", escape) + "</u>\n", '<text id="S">\n', "</text>"),
    "tei": by_sentence(
        lambda n, s: f"<p><hi>{escape(s[:2])}</hi><choice><sic>stir</sic><corr>{escape(s[2:4])}</corr></choice><note>See below.</note><odd>{escape(s[4:6])}</odd>{escape(s[6:])}</p>",
        '<?xml version="1.0"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><p>We stir.</p></teiHeader><text><body>', "</body></text></TEI>"),
    "tei words": by_sentence(lambda n, s: f"<s>{each('<w>{w}</w>', s, '', escape)}</s>", "<TEI><text>", "</text></TEI>"),
    "words in attributes": by_sentence(lambda n, s: "<sentence>" + each('<token form="{w}" tag="{t}"/>', s, "\n", escape) + "</sentence>\n", "<corpus>\n", "</corpus>"),
    "unknown xml": by_sentence(lambda n, s: f"<item><by>Ann</by><said>{escape(s)}</said></item>", "<dump>", "</dump>"),
    "many roots": by_sentence(lambda n, s: f'<doc id="{n}" url="a?b=1&c=2">\n{s}\n</doc>\n'),
    "html": by_sentence(
        lambda n, s: f"<p class=a><b>{escape(s[:3])}</b>{with_entities(s[3:])}<!-- stir -->\n",
        "<!DOCTYPE html><html><head><title>Stir</title><script>if (a<b) stir()</script></head><body><nav>Stir</nav>"),
    "ice": by_sentence(lambda n, s: f"<$A>\n<ICE-XX:S1A-001#{n}:1:A>\n<.> stir </.> <[> {with_entities(spaced(s))} </[> <,> <O> stirs </O>\n", "<I>\n", "</I>\n"),
    "word": docx,
    "zip": lambda ss: zipped({"a/1.txt": "\n".join(ss[:2]), "a/2.zip": zipped({"b.docx": docx(ss[2:])}), "__MACOSX/._1.txt": b"\0\5"}),
    "tar": lambda ss: tarred("./a/sentences.txt", tabbed(enumerate(ss, 1))),
}  # fmt: skip


def by_row(row, write=tabbed, top=()):
    """`row` gets the line's number, label, left context, hit and right context."""
    return lambda lines: write([*top, *(row(n, *line) for n, line in enumerate(lines, 1))])


def quoted(rows):
    return delimited(rows, delimiter=";", quoting=csv.QUOTE_ALL)


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def bnc_cell(text):
    return with_entities(spaced(text))


def label_studio_task(number, label, left, node, right):
    span = {"start": len(left), "end": len(left + node), "text": node, "labels": [label]}
    annotations = [{"result": [{"from_name": "ner", "value": span}]}] if label else []
    return {"id": number, "annotations": annotations, "data": {"text": left + node + right}}


OURS = [("id", "label", "left", "node", "right")]
# For each layout, a function from a list of (label, left, node, right) to the content of a file.
LABELLED = {
    "ours": by_row(lambda n, *cells: (n, *cells), lambda rows: delimited(rows, delimiter="\t"), OURS),
    "xlsx": by_row(lambda n, *cells: (n, *cells), xlsx, OURS),
    "ods": by_row(lambda n, label, left, node, right: (str(n), label, left.strip(), node, right.strip()), ods, OURS),
    "own sheet": by_row(lambda n, label, left, node, right: (left, node, right, "n", "n", label), delimited, [("L", "Key", "R", "idiom", "passive", "Pattern")]),
    "doccano": by_row(lambda n, label, left, node, right: {"id": n, "text": left + node + right, "label": [label] if label else []}, json_lines),
    "doccano array": by_row(lambda n, label, left, node, right: {"text": left + node + right, "label": [label] if label else []}, lambda rows: json.dumps(rows, indent=1)),
    "doccano spans": by_row(lambda n, label, left, node, right: {"text": left + node + right, "label": [[len(left), len(left + node), label]] if label else []}, json_lines),
    "label studio": by_row(label_studio_task, json.dumps),
    "senseval": by_row(
        lambda n, label, left, node, right: f'<instance id="i{n}">\n<answer senseid="{label}"/>\n<context>\n{escape(left)}<head>{node}</head>{escape(right)}\n</context>\n</instance>\n',
        lambda rows: f'<corpus>\n<lexelt item="">\n{"".join(rows)}</lexelt>\n</corpus>\n'),
    "offsets": by_row(lambda n, label, left, node, right: (left + node + right, f"{len(left)}:{len(left + node)}", label), delimited, [("context", "target_span", "label")]),
    "sketch engine": by_row(lambda n, label, left, node, right: (label, "d", f"Yes. </s><s> {left}".replace("'", "''"), node, right.replace("'", "''")), quoted, [("corpus", "c"), ("Label", "Reference", "Left", "KWIC", "Right")]),
    "sketch engine xml": by_row(
        lambda n, label, left, node, right: f'<line label="{label}"><left>{escape(left)}</left><kwic>{node}</kwic><right>{escape(right)}</right></line>\n',
        lambda rows: f"<export><concordance>\n{''.join(rows)}</concordance></export>"),
    "vps": by_row(lambda n, label, left, node, right: f"ID: {n}\nPATT: {label}\nSENT: {escape(spaced(left))} <{node}> {escape(spaced(right))}\n\n", "".join),
}  # fmt: skip
UNLABELLED = {
    "cqpweb": by_row(lambda n, label, left, node, right: (n, bnc_cell(left), f"<<< {node} >>>", bnc_cell(right)), delimited, [("Hit", "Context_before", "Query_item", "Context_after")]),
    "cqpweb line": by_row(lambda n, label, left, node, right: ("A0", f"{bnc_cell(left)} &lt;&lt;&lt; {node} &gt;&gt;&gt; {bnc_cell(right)}"), top=[("Text ID", "Concordance line")]),
    "quanteda": by_row(lambda n, label, left, node, right: (n, "text1", 3, spaced(left), node, spaced(right), "stir*"), delimited, [("", "docname", "from", "pre", "keyword", "post", "pattern")]),
    "antconc 3": by_row(lambda n, label, left, node, right: (n, left.replace(" ", "\t", 1) if n % 3 == 2 else left, node + right, "a.txt", 0, n)),
    "tabs, all quoted": by_row(lambda n, label, left, node, right: ("doc1", left, node, right), lambda rows: delimited(rows, delimiter="\t", quoting=csv.QUOTE_ALL)),
    "antconc 4": by_row(lambda n, label, left, node, right: ("a.txt", left, node, right)),
    "antconc, tagged": by_row(lambda n, label, left, node, right: ("a.txt", each("{w}_{t}", left), f"{node}_VVD", each("{w}_{t}", right))),
    "kontext csv": by_row(lambda n, label, left, node, right: (n, "The Long Report", "news", spaced(left), node, spaced(right)), quoted, [("Corpus: demo",), ("Query", "stir")]),
    "kontext, bars": by_row(lambda n, label, left, node, right: f"doc{n} | {left} | {node} | {right}\n", "".join),
    "nosketch after Excel": by_row(lambda n, label, left, node, right: (f"doc{n}", f"  {left} < {node} > {right}", ""), lambda rows: delimited(rows, delimiter=";")),
    "kontext xlsx": by_row(lambda n, label, left, node, right: ("doc1", spaced(left), node, spaced(right)), xlsx),
    "kontext text": by_row(lambda n, label, left, node, right: f"doc{n},news | {spaced(left)} <{node}> {spaced(right)}\n", "".join, ["# Corpus: demo\n# Query: stir\n\n"]),
    "nosketch text": by_row(lambda n, label, left, node, right: (f"#{n},2009", f"   {spaced(left)} < {node} /VVD/stir > {spaced(right)}  ", ""), top=[("# Corpus: demo",), ("# Hits: 4",)]),
    "cqp": by_row(lambda n, label, left, node, right: f"  {n}0311: {spaced(left)} <{node}> {spaced(right)}\n", "".join),
    "pasted": by_row(lambda n, label, left, node, right: (n, 2011, "NEWS", f"\xa0 \xa0 #{spaced(left)}\xa0{node}\xa0{spaced(right)}")),
    "sentences": by_row(lambda n, label, left, node, right: f"{left}{node}{right}\n", "".join),
}  # fmt: skip
