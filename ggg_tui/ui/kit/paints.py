"""The colours of figures and faces, for the screen and for paper."""

# Each paint on a dark ground, on a light one, and among the terminal's sixteen.
SHADES = {
    "white": ("#e8ecf2", "#838da0", "bright_white"),
    "grey": ("#a3adbd", "#636d7e", "white"),
    "slate": ("#66738c", "#434c5e", "bright_black"),
    "metal": ("#7b8494", "#30353f", "bright_black"),
    "red": ("#ee4b3e", "#d3301f", "bright_red"),
    "crimson": ("#bd3452", "#8f1634", "red"),
    "orange": ("#ff9438", "#e06c00", "yellow"),
    "yellow": ("#ffd84d", "#b38600", "bright_yellow"),
    "sand": ("#d6bd8a", "#9c7f45", "yellow"),
    "brown": ("#a06c42", "#74461f", "red"),
    "olive": ("#879a4a", "#5f7024", "green"),
    "green": ("#5fe07a", "#1c9c43", "bright_green"),
    "teal": ("#2aa89a", "#0c7569", "cyan"),
    "cyan": ("#7df3ff", "#0095b3", "bright_cyan"),
    "blue": ("#4d94ff", "#2169de", "bright_blue"),
    "navy": ("#4a60c4", "#1f2f80", "blue"),
    "violet": ("#9d6be8", "#6f35c4", "magenta"),
    "pink": ("#ff8ad0", "#dc4aa0", "bright_magenta"),
    # Only for faces.
    "pale": ("#f6d5b8", "#eebf98", "bright_yellow"),
    "tan": ("#dfa878", "#d69a66", "yellow"),
    "bronze": ("#b57b4e", "#b07546", "yellow"),
    "umber": ("#8c5a3a", "#8c5a3a", "red"),
    "sable": ("#6b412b", "#6b412b", "red"),
    "black": ("#3f465e", "#262a38", "bright_black"),
    "ink": ("#1c1420", "#1c1420", "black"),
}
