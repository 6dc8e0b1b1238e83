// What the demo's server sends. Components keep Discord's own field names.

interface Emoji {
  id?: string;
  name: string;
}

interface Media {
  url: string;
  name: string;
}

interface Choice {
  label: string;
  value: string;
  description?: string;
  emoji?: Emoji;
  default?: boolean;
}

interface Component {
  type: number;
  custom_id?: string;
  components?: Component[];
  component?: Component;
  accessory?: Component;
  items?: Component[];
  options?: Choice[];
  html?: string;
  label?: string;
  description?: string;
  placeholder?: string;
  value?: string;
  url?: string;
  emoji?: Emoji;
  media?: Media;
  file?: Media;
  style?: number;
  spacing?: number;
  accent_color?: number;
  min_length?: number;
  max_length?: number;
  min_values?: number;
  max_values?: number;
  default?: boolean;
  disabled?: boolean;
  divider?: boolean;
  required?: boolean;
}

interface Message {
  id: string;
  author: string;
  bot: boolean;
  at: number;
  mine: boolean;
  notice: boolean;
  private: boolean;
  thinking: boolean;
  command: string;
  html: string;
  text: string;
  components: Component[];
}

interface Channel {
  id: string;
  name: string;
  thread: boolean;
  archived: boolean;
  last: string;
  ping: string;
}

interface Tab {
  as: string;
  channel: string;
  language: string;
  members: string[];
  languages: Record<string, string>;
  words: Record<string, string>;
  setup: string;
}

interface Update {
  channels: Channel[];
  order: string[];
  changed: Message[];
}

interface Form {
  id: string;
  title: string;
  components: Component[];
}

interface Offer {
  label: string;
  detail: string;
  line: string;
}

interface Upload {
  name: string;
  content: string;
}

interface Outcome {
  problem?: string;
  form?: Form;
  suggestions?: { usage: string; offers: Offer[] };
}
