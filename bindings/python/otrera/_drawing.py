"""A position as SVG, for notebooks."""

from ._native import Move, Position

SIDE = 36
GUTTER = 20
CROWN = "M-8 8-12-6l7 6 1-10 4 9 4-9 1 10 7-6-4 14zm-1 1h18v4H-9z"
SHAPES = {
    "white": f'<path d="{CROWN}" fill="#fffdf7" stroke="#2a2118" stroke-linejoin="round"/>',
    "black": f'<path d="{CROWN}" fill="#1d2230" stroke="#1d2230" stroke-linejoin="round"/>',
    "burnt": '<rect x="-16" y="-16" width="32" height="32" rx="4" fill="#6b5544"/>',
}


def draw(position: Position, move: Move | None) -> str:
    width, height = GUTTER + SIDE * position.width, GUTTER + SIDE * position.height
    letters = [chr(ord("a") + file) for file in range(position.width)]

    def centre(square: str) -> tuple[int, int]:
        position.at(square)  # It raises the error for a square that is off the board.
        file, rows_above = letters.index(square[0]), position.height - int(square[1:])
        return GUTTER + SIDE * file + SIDE // 2, SIDE * rows_above + SIDE // 2

    parts = [f"<title>{position.fen}</title>", f'<rect width="{width}" height="{height}" fill="#f4efe6"/>']
    for rank in range(1, position.height + 1):
        parts.append(f'<text x="{GUTTER // 2}" y="{centre(f"a{rank}")[1] + 4}">{rank}</text>')
        for file, letter in enumerate(letters):
            (x, y), shape = centre(f"{letter}{rank}"), SHAPES.get(position.at(f"{letter}{rank}"), "")
            shade, half = "#d4b98f" if (file + rank) % 2 else "#efdfc0", SIDE // 2
            square = f'<rect x="{-half}" y="{-half}" width="{SIDE}" height="{SIDE}" fill="{shade}"/>'
            parts.append(f'<g transform="translate({x} {y})">{square}{shape}</g>')
    parts += [f'<text x="{centre(f"{letter}1")[0]}" y="{height - 6}">{letter}</text>' for letter in letters]
    if move:
        start, end, arrow = (
            "{} {}".format(*centre(square)) for square in (move.from_square, move.to_square, move.arrow)
        )
        pen = 'fill="none" stroke-width="4" stroke-linecap="round" opacity=".75"'
        parts.append(f'<path d="M{start}L{end}" stroke="#1660b8" {pen}/>')
        parts.append(f'<path d="M{end}L{arrow}" stroke="#e85d04" stroke-dasharray="1 8" {pen}/>')
        parts.append(f'<path d="M{arrow}m-6-6 12 12m0-12-12 12" stroke="#e85d04" {pen}/>')
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    font = 'font-family="sans-serif" font-size="12" text-anchor="middle"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>{"".join(parts)}</svg>'
