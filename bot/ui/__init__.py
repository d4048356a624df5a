"""Everything a person sees: wording, embeds, buttons, pictures, and their delivery to Discord."""
