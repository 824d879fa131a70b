export const GRAPH = `c a ring of four, with a dear short cut
p sp 4 5
a 1 2 10
a 2 3 20
c halfway
a 3 4 2.5
a 4 1 0
a 1 3 45
`;

export const COORDINATES = `p aux sp co 4
v 1 -73500000 41000000
v 2 -73500000 41001000
v 4 -73499000 41000000
v 3 -73499000 41001000
`;

export function movingAiMap(...rows: string[]): string {
  return `type octile\nheight ${rows.length}\nwidth ${rows[0].length}\nmap\n${rows.join("\n")}\n`;
}

export const MAP = movingAiMap("..@..T.", "G.S..O.");

export const SCENARIOS = `version 1
1\tmaps/old/pond.map\t7\t2\t0\t0\t4\t0\t4.82843
0\tmaps/old/pond.map\t7\t2\t6\t0\t6\t1\t1
0\tmaps/old/pond.map\t7\t2\t0\t1\t6\t1\t0
`;
